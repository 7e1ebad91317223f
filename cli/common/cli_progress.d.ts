// The part of cli-progress that is used. Its published types would add Node's to every download.

export interface BarOptions {
  readonly format: string;
  readonly barsize: number;
  readonly noTTYOutput: boolean;
  readonly notTTYSchedule: number;
  readonly clearOnComplete: boolean;
  readonly linewrap: boolean;
}

export class SingleBar {
  readonly isActive: boolean;
  constructor(options: BarOptions);
  start(total: number, value: number, payload: object): void;
  update(value: number, payload: object): void;
  stop(): void;
}
