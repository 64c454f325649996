// The pages that every contender is timed on. Each reports to the server what happens in it.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export const SITE = "http://bench.test";
export const RESULT = `${SITE}/std/result/enum.Result.html`;

export const FORM = `<!doctype html><title>Form</title><h1>Delivery address</h1><form>
  <label>Name <input id="name" oninput="report(this.value)"></label>
  <label>Street <input></label> <label>Town <input></label>
  <label>Country <select><option>France<option>Japan</select></label>
  <label><input type="checkbox"> Leave at the door</label>
  <button id="save" type="button" onclick="saved.value++; report('clicked')">Save</button>
  <output id="saved">0</output></form>`;

const SENDERS = ["Ada Okafor", "Ben Sato", "Carla Ruiz", "Northwind Billing", "City Library"];
const SUBJECTS = ["Lunch on Thursday", "Your invoice", "Boiler inspection", "Hiking photos"];

export const INBOX = `<!doctype html><title>Inbox</title><h1>Inbox</h1>
  <nav>${["Inbox", "Drafts", "Sent", "Trash"].map((name) => `<a href="/${name}">${name}</a>`).join(" ")}</nav>
  <input type="search" placeholder="Search mail"> <button>Compose</button>
  <table><tr><th><th>From<th>Subject<th>Date<th>${Array.from({ length: 25 }, mailRow).join("")}</table>`;

function mailRow(_, index) {
  return `<tr><td><input type="checkbox" aria-label="Select"><td>${SENDERS[index % 5]}
    <td><a href="/mail/${index}">${SUBJECTS[index % 4]} ${index + 1}</a> - A few words from its start
    <td>${index + 1} March<td><button>Archive</button>`;
}

export function serveFixtures(sites) {
  const report = `<script>
    const report = (body) => fetch("/report", { method: "POST", body }).then((r) => r.text());
    addEventListener("load", () => requestAnimationFrame(() => setTimeout(report, 0, "painted")));
  </script>`;
  sites.route(`${SITE}/report`, (_, response) => response.end());
  sites.page(`${SITE}/form`, FORM + report);
  for (const rows of [2_000, 5_000, 20_000, 50_000]) {
    sites.page(`${SITE}/table/${rows}`, table(rows) + report);
  }

  const sysroot = execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim();
  const docs = path.join(sysroot, "share/doc/rust/html");
  sites.page(RESULT, fs.readFileSync(path.join(docs, new URL(RESULT).pathname), "utf8") + report);
  const types = { ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
  for (const name of fs.readdirSync(path.join(docs, "static.files"))) {
    sites.route(`${SITE}/static.files/${name}`, (_, response) => {
      response.setHeader("content-type", types[path.extname(name)] ?? "application/octet-stream");
      response.end(fs.readFileSync(path.join(docs, "static.files", name)));
    });
  }
}

function table(rows) {
  const row = (index) =>
    `<tr><td>${index}<td>Customer ${index % 977}<td>Item number ${index * 7}` +
    `<td>${(index % 500) + 0.25}<td><a href="/order/${index}">Open ${index}</a>`;
  const body = Array.from({ length: rows }, (_, index) => row(index)).join("\n");
  return `<!doctype html><title>Orders</title><h1>Orders</h1><table>${body}</table>`;
}
