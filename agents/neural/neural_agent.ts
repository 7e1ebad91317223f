import type { Action } from "../../engine/direction.ts";
import type { View } from "../../engine/view.ts";
import type { Agent } from "../agent.ts";
import { type Encoder, observe, throughMirror } from "./encoder.ts";
import { bestAction, Inference, type Network } from "./network.ts";
import { Survey } from "./position.ts";

/** Plays whichever action the network rates highest, with no mask and no search, on one grid. */
export function neuralAgent(encoder: Encoder, network: Network): Agent {
  const inference = new Inference(network);
  return observingAgent(encoder, (inputs) => bestAction(inference.run(inputs)));
}

/** Plays what `choose` makes of the encoder's inputs, which may be in a mirror. */
export function observingAgent(encoder: Encoder, choose: (inputs: Float32Array) => Action): Agent {
  const inputs = new Float32Array(encoder.size);
  let survey: Survey | undefined;
  return {
    decide(view: View): Action {
      survey ??= new Survey(view, encoder);
      const mirrored = observe(encoder, survey.look(view), inputs);
      return throughMirror(choose(inputs), mirrored);
    },
  };
}
