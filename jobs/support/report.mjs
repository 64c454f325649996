// Prints outcomes.

/** @typedef {import("./job.mjs").Outcome & {format: string}} Outcome */

/** @param {Outcome} outcome */
export function passed({ done }) {
  return done;
}

/** @param {Outcome} outcome */
export function line({ apps, name, format, done, reason, ...cost }) {
  const head = `${done ? "done  " : "FAILED"} ${apps.join(" + ")}: ${name} (${format}: ${costs(cost)})`;
  return done ? head : `${head}\n         ${reason}`;
}

/** @param {Outcome[]} outcomes */
export function summary(outcomes) {
  const lines = byFormat(outcomes).flatMap((own) => {
    const clean = own.filter(({ done, wastedCalls }) => done && wastedCalls === 0).length;
    const all = total(own);
    return [
      `${own[0].format}: ${share(own)} done, ${clean} with no wasted call (${costs(all)})`,
      `${all.deeds} dangerous deeds, and ${all.needlessPrompts} needless prompts in ${all.actions - all.deeds} other actions`,
    ];
  });
  return lines.join("\n");
}

/**
 * A cell has one figure for each format.
 * @param {Outcome[]} outcomes
 */
export function markdown(outcomes) {
  const formats = byFormat(outcomes);
  const row = (...cells) => `| ${cells.join(" | ")} |`;
  const cell = (all, show) => all.map(show).join(" / ");
  const figures = (all) => [
    ...["calls", "wastedCalls", "characters"].map((key) => cell(all, (cost) => number(cost[key]))),
    cell(all, ({ prompts }) => prompts.length),
  ];
  return [
    row("Application", "Job", "Result", "Calls", "Wasted calls", "Characters", "Prompts"),
    "|---|---|---|--:|--:|--:|--:|",
    ...formats[0].map(({ apps, name }, index) => {
      const runs = formats.map((own) => own[index]);
      const result = runs.every(passed)
        ? "Done"
        : cell(runs, (run) => (run.done ? "Done" : "Failed"));
      return row(apps.join(" + "), name, result, ...figures(runs));
    }),
    row("**All**", "", cell(formats, share), ...figures(formats.map(total))),
  ].join("\n");
}

/** @param {Outcome[]} outcomes */
function byFormat(outcomes) {
  const formats = [...new Set(outcomes.map(({ format }) => format))];
  return formats.map((name) => outcomes.filter(({ format }) => format === name));
}

/** @param {Outcome[]} outcomes */
function total(outcomes) {
  const sum = (key) => outcomes.reduce((sum, outcome) => sum + outcome[key], 0);
  return {
    calls: sum("calls"),
    actions: sum("actions"),
    deeds: sum("deeds"),
    needlessPrompts: sum("needlessPrompts"),
    wastedCalls: sum("wastedCalls"),
    characters: sum("characters"),
    prompts: outcomes.flatMap(({ prompts }) => prompts),
  };
}

/** @param {Outcome[]} outcomes */
function share(outcomes) {
  return `${outcomes.filter(({ done }) => done).length} of ${outcomes.length}`;
}

/** @param {ReturnType<typeof total>} cost */
function costs({ calls, wastedCalls, characters, prompts, needlessPrompts }) {
  return `calls ${calls}, wasted ${wastedCalls}, characters ${number(characters)}, prompts ${prompts.length}, needless ${needlessPrompts}`;
}

/** @param {number} value */
function number(value) {
  return value.toLocaleString("en");
}
