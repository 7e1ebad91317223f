import { InputError } from "../../support/input_error.ts";
import type { Reply, Services } from "./worker.ts";

type Service = keyof Services;
type Answer<S extends Service> = Awaited<ReturnType<Services[S]>>;

/** Worker threads that play games. Disposing of the pool stops them, wherever they are. */
export class Pool implements Disposable {
  readonly #workers: Worker[];
  readonly #idle: Worker[];
  readonly #waiting: ((worker: Worker) => void)[] = [];

  constructor(size: number) {
    const url = new URL("worker.ts", import.meta.url);
    this.#workers = Array.from({ length: size }, () => new Worker(url, { type: "module" }));
    this.#idle = [...this.#workers];
  }

  /** Has the next free worker do something. */
  async ask<S extends Service>(service: S, ...args: Parameters<Services[S]>): Promise<Answer<S>> {
    const worker = this.#idle.shift() ??
      await new Promise<Worker>((resolve) => this.#waiting.push(resolve));
    const { value, error, refusal } = await new Promise<Reply>((resolve) => {
      worker.onmessage = ({ data }) => {
        // The worker gets its next task before this one's caller gets to work on the answer.
        const next = this.#waiting.shift();
        if (next) next(worker);
        else this.#idle.push(worker);
        resolve(data);
      };
      worker.postMessage({ service, args });
    });
    if (refusal !== undefined) throw new InputError(refusal);
    if (error !== undefined) throw error;
    return value as Answer<S>;
  }

  /** Has every worker do the same thing. All of them must be free. */
  askAll<S extends Service>(service: S, ...args: Parameters<Services[S]>): Promise<Answer<S>[]> {
    return Promise.all(this.#workers.map(() => this.ask(service, ...args)));
  }

  [Symbol.dispose](): void {
    for (const worker of this.#workers) worker.terminate();
  }
}
