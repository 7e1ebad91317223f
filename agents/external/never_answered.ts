import { InputError } from "../../support/input_error.ts";

/** A user's agent failed before it had given one valid answer. */
export class NeverAnswered extends InputError {
  /** Whether it ran out of time, so that another try would be as slow. */
  readonly timedOut: boolean;

  constructor(message: string, timedOut: boolean) {
    super(message);
    this.timedOut = timedOut;
  }
}
