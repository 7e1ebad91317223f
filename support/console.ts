/** Keeps what a user's encoder or reward logs on this thread out of our standard output. */
export function sendConsoleToStderr(): void {
  console.log =
    console.info =
    console.debug =
    console.dir =
    console.table =
      console.error;
}
