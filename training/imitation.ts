/**
 * Imitation by DAgger: the learner plays more and more of the moves, a scripted teacher says what
 * it would have done in each position, and the network learns from those lessons, new and old.
 */
import type { Agent } from "../agents/agent.ts";
import { OUTPUTS } from "../agents/neural/network.ts";
import { scriptedAgent } from "../agents/scripted/list.ts";
import { type Iteration, type Learner, type Losses, noLosses } from "./learner.ts";
import type { Shard } from "./shard.ts";
import { Softmax } from "./softmax.ts";

const softmax = new Softmax();

/** A lesson is a row of numbers: an observation, and then the teacher's action. */
export async function imitation(learner: Learner): Promise<Iteration> {
  const { shards, network, team, task: { setup, hyper, encoder: { size } } } = learner;
  const games = hyper.games / hyper.shards;
  const samples = games * hyper.horizon;
  const rows = hyper.minibatch / hyper.shards;
  const teachers = await Promise.all(
    Array.from({ length: games }, () => scriptedAgent(hyper.teacher, setup.grid, () => {})),
  );
  const fresh = shards.map(() => new Float32Array(samples * (size + 1)));
  const inputs = new Float32Array(rows * size);
  const answers = new Uint8Array(rows);

  return (progress) => {
    const teacherShare = progress < hyper.teacherRamp ? 1 - progress / hyper.teacherRamp : 0;
    shards.forEach((shard, i) => play(learner, shard, teachers, teacherShare, fresh[i]));

    const losses = shards.map(noLosses);
    for (let done = 0; done < hyper.epochs * samples; done += rows) {
      learner.timed("gradients", () =>
        shards.forEach((shard, i) => {
          for (let row = 0; row < rows; row++) {
            // Half of a minibatch is old lessons, so that they are not forgotten.
            const lessons = row % 2 === 1 && shard.lessons.length > 0 ? shard.lessons : fresh[i];
            const start = (size + 1) * shard.random.below(lessons.length / (size + 1));
            inputs.set(lessons.subarray(start, start + size), row * size);
            answers[row] = lessons[start + size];
          }
          network.backpropagate(
            inputs,
            (outputs, slopes) => crossEntropy(answers, outputs, slopes, hyper.minibatch, losses[i]),
            team.partOf(shard.index),
          );
        }));
      learner.descend(progress);
    }
    shards.forEach((shard, i) => remember(shard, fresh[i], size + 1, hyper.memory / hyper.shards));
    return losses;
  };
}

function play(
  learner: Learner,
  shard: Shard,
  teachers: readonly Agent[],
  teacherShare: number,
  lessons: Float32Array,
): void {
  const { network, task: { setup, hyper, encoder: { size } } } = learner;
  const { batch, environment, random } = shard;
  const actions = new Uint8Array(teachers.length);
  // A teacher's plans are not in a checkpoint, so each rollout finds it as at the start of a game.
  const { view: opening } = setup.newGame();
  const brief = (teacher: Agent): void => teacher.start?.(opening, random.below(0x7fff_ffff), 0);
  teachers.forEach(brief);

  for (let step = 0, start = 0; step < hyper.horizon; step++) {
    const outputs = learner.timed("inference", () => network.predict(batch.observations));
    learner.timed("games", () => {
      teachers.forEach((teacher, slot) => {
        const answer = environment.asObserved(slot, teacher.decide(environment.games[slot].view));
        lessons.set(batch.observations.subarray(slot * size, (slot + 1) * size), start);
        lessons[start + size] = answer;
        start += size + 1;
        actions[slot] = random.fraction() < teacherShare
          ? answer
          : softmax.read(outputs, slot * OUTPUTS).pick(random.fraction());
      });
      shard.step(actions);
      for (const { slot } of batch.episodes) brief(teachers[slot]);
    });
  }
}

/** Writes the slopes of `-log(chance of the teacher's action)`. The value output is left alone. */
function crossEntropy(
  answers: Uint8Array,
  outputs: Float32Array,
  slopes: Float32Array,
  minibatch: number,
  losses: Losses,
): void {
  answers.forEach((answer, row) => {
    const { chances, logChances, entropy } = softmax.read(outputs, row * OUTPUTS);
    for (let action = 0; action < 3; action++) {
      slopes[row * OUTPUTS + action] = (chances[action] - Number(action === answer)) / minibatch;
    }
    losses.samples++;
    losses.policyLoss -= logChances[answer];
    losses.entropy += entropy;
  });
}

/** One in this many fresh lessons takes the place of an old one. */
const FRESH_FOR_ONE_KEPT = 16;

function remember(shard: Shard, fresh: Float32Array, width: number, capacity: number): void {
  const freshCount = fresh.length / width;
  const isFirst = shard.lessons.length === 0;
  const places = Math.ceil(capacity);
  if (isFirst) shard.lessons = new Float32Array(places * width);
  for (let kept = 0; kept < (isFirst ? places : freshCount / FRESH_FOR_ONE_KEPT); kept++) {
    const start = width * shard.random.below(freshCount);
    const place = isFirst ? kept : shard.random.below(places);
    shard.lessons.set(fresh.subarray(start, start + width), place * width);
  }
}
