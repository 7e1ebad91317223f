import { InputError, messageOf } from "../../support/input_error.ts";

/** Imports a module that draws. The canvas is a native addon, which some systems cannot load. */
export async function loadChart<Module>(importIt: () => Promise<Module>): Promise<Module> {
  try {
    return await importIt();
  } catch (error) {
    const [cause] = messageOf(error).split(/\.?(?:\n|$)|\. /);
    throw new InputError(`cannot draw a chart, since the canvas addon does not load: ${cause}.`);
  }
}
