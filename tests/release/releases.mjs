// Reads what record.mjs saved of each release, and compares a build's results with it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../e2e/support/index.mjs";

export const RELEASES = path.join(ROOT, "tests/fixtures/releases");

/** In a recorded file, these stand for the folders that it was recorded in. */
export const PLACEHOLDERS = { home: "{{HOME}}", userDataDir: "{{USER_DATA_DIR}}" };

/** @returns {{version: string, folder: string, read: (name: string) => any}[]} */
export function releases() {
  return fs.readdirSync(RELEASES).map((version) => {
    const folder = path.join(RELEASES, version);
    const read = (name) => JSON.parse(fs.readFileSync(path.join(folder, name), "utf8"));
    return { version, folder, read };
  });
}

/**
 * Every field in a JSON value, with its type: `tabs[].title: string`.
 * @param {unknown} value
 * @returns {string[]}
 */
export function fieldsOf(value, at = "") {
  if (value === null || typeof value !== "object") {
    return [`${at}: ${value === null ? "null" : typeof value}`];
  }
  const isArray = Array.isArray(value);
  const inner = Object.entries(value).flatMap(([key, each]) =>
    fieldsOf(each, isArray ? `${at}[]` : `${at}.${key}`),
  );
  return [...new Set([`${at}: ${isArray ? "array" : "object"}`, ...inner])].sort();
}

/**
 * A build may add fields to a result, but may not drop one or change its type.
 * @param {Record<string, string[]>} released
 * @param {Record<string, string[]>} current
 */
export function assertNoFieldLost(released, current) {
  const lost = Object.entries(released).flatMap(([step, fields]) =>
    fields.filter((field) => !current[step]?.includes(field)).map((field) => `${step}: ${field}`),
  );
  assert.deepEqual(lost, []);
}

/**
 * The text of each file under a folder, by its relative path.
 * @param {string} folder
 * @returns {Record<string, string>}
 */
export function filesIn(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).sort();
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(
    files.map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]),
  );
}

/** @param {string} file @param {string} text */
export function writeFile(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  fs.writeFileSync(file, text, { mode: 0o600 });
}
