import { Buffer } from "node:buffer";
import { breathe } from "../../../support/breath.ts";
import { gifBytes, type RenderOptions } from "../../../render/mod.ts";
import type { Replay } from "../../../replays/replay.ts";
import { grouped } from "../../../support/numbers.ts";
import { replayOf } from "../../kept_games.ts";
import type { Ledger } from "../../stats/ledger.ts";
import { type Benchmark, resultPlaces } from "../../stats/summary.ts";
import { LEGEND, nameOf, type Section, sectionsOf, type Table } from "../sections.ts";
import { causesChart, type Entrant, growthChart } from "./charts.ts";
import { type Html, tags } from "./html.ts";
import { STYLE } from "./style.ts";

/** Each agent adds up to half a megabyte of GIFs to the page. */
const AGENTS_FILMED = 12;
const GIF = { scale: 2, duration: 10 };
const LAST_STEPS = 40;

interface FilmedEntrant extends Entrant {
  /** The worst game, if it was lost. */
  readonly loss?: { readonly game: number; readonly replay: Replay };
}

/** The report on a whole run: one page that needs no other file, and has no script. */
export async function reportPage(
  ledger: Ledger,
  benchmark: Benchmark,
  onProgress: (share: number) => void,
): Promise<string> {
  const parts: Html[] = [];
  for (const [place, section] of sectionsOf(ledger.plan, benchmark).entries()) {
    parts.push(await boardPart(section, await entrantsOf(ledger, benchmark, place)));
    onProgress(parts.length / ledger.arenas.length);
  }
  return tags`<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>snakerig benchmark</title>
<style>${STYLE}</style>
<h1>snakerig benchmark</h1>
<p>${LEGEND} Equal seeds give agents the same start, but not the same food after it.</p>
${parts}
</html>
`.markup;
}

async function entrantsOf(
  { plan, arenas }: Ledger,
  benchmark: Benchmark,
  place: number,
): Promise<FilmedEntrant[]> {
  const entrants: FilmedEntrant[] = [];
  for (const [seat, at] of resultPlaces(plan)[place].entries()) {
    const { samples, worst: [worst] } = arenas[place].tallies[seat];
    const name = nameOf(benchmark, at);
    const replay = (kept: typeof worst): Replay =>
      replayOf(kept, plan.arenas[place], plan.seed, name);
    const loss = worst.outcome === "won" ? undefined : { game: worst.game, replay: replay(worst) };
    entrants.push({ name, result: benchmark.results[at], samples: samples.map(replay), loss });
    await breathe();
  }
  return entrants;
}

async function boardPart(
  { title, about, tables }: Section,
  entrants: readonly FilmedEntrant[],
): Promise<Html> {
  const [firsts, losses]: Html[][] = [[], []];
  for (const { samples, loss } of entrants.slice(0, AGENTS_FILMED)) {
    firsts.push(await film(samples[0], 0, GIF));
    if (loss) losses.push(await film(loss.replay, loss.game, { ...GIF, last: LAST_STEPS }));
  }
  const some = entrants.length > AGENTS_FILMED ? ` of the first ${AGENTS_FILMED} agents` : "";
  const shelf = (heading: string, films: Html[]): Html | string =>
    films.length > 0 ? tags`<h3>${heading}</h3><div class="films">${films}</div>` : "";
  return tags`<h2>${title}</h2><p>${about}.</p>
${tables.map(tableOf)}
<div class="charts">
<div><h3>Length against steps</h3>
<p>The first ${entrants[0].samples.length} of each agent's games. A dot is a win.</p>
${growthChart(entrants)}</div>
<div><h3>Wins and causes of death</h3>${causesChart(entrants)}</div>
</div>
${shelf(`Game 0${some}, sped up to fit ${GIF.duration} seconds`, firsts)}
${shelf(`The last ${LAST_STEPS} steps of the worst losses${some}`, losses)}`;
}

function tableOf({ head, rows }: Table): Html {
  return tags`<div class="wide"><table>
<tr>${head.map((cell) => tags`<th>${cell}</th>`)}</tr>
${rows.map((row) => tags`<tr>${row.map((cell) => tags`<td>${cell}</td>`)}</tr>\n`)}</table></div>`;
}

async function film(replay: Replay, game: number, options: RenderOptions): Promise<Html> {
  const gif = Buffer.from(await gifBytes([replay], options)).toString("base64");
  const { player, result: { outcome, length, steps } } = replay;
  return tags`<figure><img alt="${player} playing game ${game}" src="data:image/gif;base64,${gif}">
<figcaption><b>${player}</b>, game ${game}: ${outcome} at length ${length} after
${grouped(steps)} steps</figcaption></figure>\n`;
}
