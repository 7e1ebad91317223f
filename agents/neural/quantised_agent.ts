import type { Agent } from "../agent.ts";
import type { Encoder } from "./encoder.ts";
import { observingAgent } from "./neural_agent.ts";
import { QuantisedInference, type QuantisedNetwork } from "./quantised_network.ts";

/** Makes the moves of an exported policy, with no mask and no search, on one grid. */
export function quantisedAgent(encoder: Encoder, network: QuantisedNetwork): Agent {
  const inference = new QuantisedInference(network);
  // Like the C, it takes the encoder's integers as they are.
  return observingAgent({ ...encoder, scale: 1 }, (inputs) => inference.choose(inputs));
}
