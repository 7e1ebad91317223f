/** Whether a path to read stands for standard input. */
export function isStandardInput(path: string): boolean {
  return path === "-" || path === "/dev/stdin";
}

/** Whether a path to write stands for standard output. */
export function isStandardOutput(path: string): boolean {
  return path === "-" || path === "/dev/stdout";
}
