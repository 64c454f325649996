// Fails if a locked dependency has a licence that is not accepted here, or comes from anywhere
// but crates.io or npm. Takes the project's folder, by default this checkout.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";

const ACCEPTED = new Set([
  "0BSD",
  "Apache-2.0",
  "Apache-2.0 WITH LLVM-exception",
  "BSD-2-Clause",
  "BSD-3-Clause",
  "BlueOak-1.0.0",
  "ISC",
  "MIT",
  "MPL-2.0",
  "OFL-1.1",
  "Unicode-3.0",
  "Unlicense",
  "Zlib",
]);
const CRATES_IO = "registry+https://github.com/rust-lang/crates.io-index";
const NPM = "https://registry.npmjs.org/";

const root = process.argv[2] ?? path.join(import.meta.dirname, "..");
const dependencies = [...crates(), ...npmPackages()];
const faults = dependencies.flatMap(({ name, licence, foreign }) => [
  ...(isAccepted(licence ?? "") ? [] : [`${name} has the licence ${licence}`]),
  ...(foreign ? [`${name} comes from ${foreign}`] : []),
]);
faults.forEach((fault) => console.error(`error: ${fault}`));
console.log(`${dependencies.length} dependencies, ${faults.length} faults`);
process.exitCode = faults.length > 0 ? 1 : 0;

function crates() {
  const args = ["metadata", "--format-version=1", "--locked", "--all-features"];
  const metadata = JSON.parse(execFileSync("cargo", args, { cwd: root, maxBuffer: 1 << 28 }));
  return metadata.packages
    .filter(({ id }) => id !== metadata.resolve.root)
    .map(({ name, license, source }) => ({
      name: `crate ${name}`,
      licence: license,
      foreign: source !== CRATES_IO && (source ?? "a local path"),
    }));
}

/** An entry without `resolved` comes from the configured registry, and is held to its hash. */
function npmPackages() {
  const lock = JSON.parse(readFileSync(path.join(root, "package-lock.json"), "utf8"));
  return Object.entries(lock.packages)
    .filter(([folder]) => folder !== "")
    .map(([name, { license, resolved = NPM, integrity }]) => ({
      name,
      licence: license,
      foreign: resolved.startsWith(NPM) ? !integrity && "a source without a hash" : resolved,
    }));
}

/** Takes an SPDX expression, where older crates write `/` for OR. */
function isAccepted(expression) {
  const group = /\(([^()]*)\)/;
  if (group.test(expression)) {
    return isAccepted(expression.replace(group, (_, inner) => (isAccepted(inner) ? "MIT" : "no")));
  }
  const meets = (choice) => choice.split(" AND ").every((licence) => ACCEPTED.has(licence.trim()));
  return expression.split(/ OR |\//).some(meets);
}
