import { stringify } from "csv-stringify/sync";
import { setUp } from "../../boards/setup.ts";
import { OUTCOMES } from "../../engine/outcome.ts";
import type { Plan } from "../plan.ts";
import type { Batch } from "../run/sheet.ts";
import { resultPlaces } from "../stats/summary.ts";

const HEADER = "board,agent,game,outcome,steps,length,score,durationUs,result\n";
/** Short strings die young, which keeps the heap from growing over a long run. */
const WRITE_EVERY_CHARS = 32_768;

/** Writes the header of a CSV file now, and returns what writes a row for each game of a batch. */
export function csvWriter(plan: Plan, write: (text: string) => void): (batch: Batch) => void {
  const places = resultPlaces(plan);
  const arenas = plan.arenas.map(({ board, settings, agents }) => ({
    startLength: setUp(board, settings).startCells.length,
    // Only names need quoting, and a spreadsheet must not take one for a formula.
    names: agents.map(({ label }) =>
      stringify([[board, label]], { escape_formulas: true, quoted_match: /[\r\n;\t]/, eof: false })
    ),
  }));
  write(HEADER);
  return ({ arena, first, count, sheet }) => {
    const { startLength, names } = arenas[arena];
    let text = "";
    for (let done = 0; done < count; done++) {
      names.forEach((name, seat) => {
        const row = seat * count + done;
        const length = sheet.length[row];
        text += `${name},${first + done},${OUTCOMES[sheet.outcome[row]]},${sheet.steps[row]},` +
          `${length},${length - startLength},${sheet.durationUs[row]},${places[arena][seat]}\n`;
      });
      if (text.length < WRITE_EVERY_CHARS && done < count - 1) continue;
      write(text);
      text = "";
    }
  };
}
