import type { Action } from "../../engine/direction.ts";
import type { View } from "../../engine/view.ts";
import type { Agent } from "../agent.ts";
import { type Encoder, throughMirror } from "./encoder.ts";
import { Survey } from "./position.ts";
import { QuantisedInference, type QuantisedNetwork } from "./quantised_network.ts";

/** Makes the moves of an exported policy, with no mask and no search, on one grid. */
export function quantisedAgent(encoder: Encoder, network: QuantisedNetwork): Agent {
  const inference = new QuantisedInference(network);
  const inputs = new Float32Array(encoder.size);
  let survey: Survey | undefined;
  return {
    decide(view: View): Action {
      survey ??= new Survey(view, encoder);
      encoder.encode(survey.look(view), inputs.fill(0));
      return throughMirror(inference.choose(inputs), encoder.mirrors?.(survey) ?? false);
    },
  };
}
