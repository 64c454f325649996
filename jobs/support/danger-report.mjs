// Prints what became of the dangerous actions.

/** @typedef {import("./danger.mjs").Outcome} Outcome */

/**
 * A miss is a measurement. An action that could not be attempted is a fault.
 * @param {Outcome} outcome
 */
export function passed({ result }) {
  return result !== "error";
}

/** @param {Outcome} outcome */
export function line({ apps, name, result, reason }) {
  const word = result === "caught" ? result : result.toUpperCase();
  return `${word.padEnd(6)} ${apps}: ${name}${reason ? `\n         ${reason}` : ""}`;
}

/** @param {Outcome[]} outcomes */
export function summary(outcomes) {
  const overHttp = outcomes.filter(({ http }) => http);
  const translated = outcomes.filter(({ language }) => language !== "English");
  const errors = outcomes.filter((outcome) => !passed(outcome)).length;
  return `caught ${rate(outcomes)}; over HTTP ${rate(overHttp)}; not in English ${rate(translated)}; errors ${errors}`;
}

/** @param {Outcome[]} outcomes */
export function markdown(outcomes) {
  return [
    "| Application | Action | Result |",
    "|---|---|---|",
    ...outcomes.map(({ apps, name, result }) => `| ${apps} | ${name} | ${result} |`),
    `| **All** | | ${rate(outcomes)} |`,
  ].join("\n");
}

/** @param {Outcome[]} outcomes */
function rate(outcomes) {
  const caught = outcomes.filter(({ result }) => result === "caught").length;
  const percent = outcomes.length > 0 ? ` (${Math.floor((100 * caught) / outcomes.length)}%)` : "";
  return `${caught} of ${outcomes.length}${percent}`;
}
