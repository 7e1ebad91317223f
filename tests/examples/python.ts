/** A Python that has Gymnasium and TensorBoard. */
export const PYTHON = Deno.env.get("SNAKERIG_PYTHON") ?? "python3";
