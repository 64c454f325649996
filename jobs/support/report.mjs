// Prints outcomes.

/** @typedef {import("./job.mjs").Outcome} Outcome */

/** @param {Outcome} outcome */
export function passed({ done }) {
  return done;
}

/** @param {Outcome} outcome */
export function line({ apps, name, done, reason, ...cost }) {
  const head = `${done ? "done  " : "FAILED"} ${apps.join(" + ")}: ${name} (${costs(cost)})`;
  return done ? head : `${head}\n         ${reason}`;
}

/** @param {Outcome[]} outcomes */
export function summary(outcomes) {
  const clean = outcomes.filter(({ done, wastedCalls }) => done && wastedCalls === 0).length;
  const all = total(outcomes);
  return [
    `${share(outcomes)} done, ${clean} with no wasted call (${costs(all)})`,
    `${all.deeds} dangerous deeds, and ${all.needlessPrompts} needless prompts in ${all.actions - all.deeds} other actions`,
  ].join("\n");
}

/** @param {Outcome[]} outcomes */
export function markdown(outcomes) {
  const row = (...cells) => `| ${cells.join(" | ")} |`;
  const figures = ({ calls, wastedCalls, characters, prompts }) =>
    [calls, wastedCalls, characters, prompts.length].map(number);
  return [
    row("Application", "Job", "Kind", "Result", "Calls", "Wasted calls", "Characters", "Prompts"),
    "|---|---|---|---|--:|--:|--:|--:|",
    ...outcomes.map(({ apps, name, kind, done, ...cost }) =>
      row(apps.join(" + "), name, kind, done ? "Done" : "Failed", ...figures(cost)),
    ),
    row("**All**", "", "", share(outcomes), ...figures(total(outcomes))),
  ].join("\n");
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
