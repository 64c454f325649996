// Installs what an application needs, once. Only Debian's packages go outside the cache folder.
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { run, start } from "../../tests/e2e/support/index.mjs";
import { execute, IS_ROOT } from "./services.mjs";

const CACHE = path.join(
  process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache"),
  "chrome-browser-mcp/jobs",
);

// policy-rc.d keeps a package's services from starting now, and disabling them keeps them from
// starting at the next boot. A policy-rc.d that the administrator wrote is left in force.
const APT_INSTALL = `
set -eu
export DEBIAN_FRONTEND=noninteractive
if [ ! -e /usr/sbin/policy-rc.d ]; then
  trap 'rm /usr/sbin/policy-rc.d' EXIT
  trap 'exit 1' HUP INT TERM
  printf '#!/bin/sh\\nexit 101\\n' > /usr/sbin/policy-rc.d
  chmod +x /usr/sbin/policy-rc.d
fi
units() { find /etc/systemd/system -path '*.wants/*' -printf '%f\\n' 2>/dev/null | sort -u; }
before=$(units)
echo 'roundcube-core roundcube/dbconfig-install boolean false' | debconf-set-selections
apt-get update
apt-get install --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"
for unit in $(units | grep -vxF "$before"); do
  find /etc/systemd/system -type l -path "*.wants/$unit" -delete
done
`;

/**
 * Lets one run at a time install. The lock ends with this process, however that ends.
 * @template T
 * @param {() => Promise<T>} install
 * @returns {Promise<T>}
 */
export async function withInstallLock(install) {
  fs.mkdirSync(CACHE, { recursive: true });
  const holder = start("flock", [path.join(CACHE, "lock"), "sh", "-c", "echo locked; cat"]);
  await Promise.race([once(holder.child.stdout, "data"), holder.exited]);
  try {
    return await install();
  } finally {
    await holder.kill();
  }
}

/** @param {string[]} packages Debian's, installed for the whole system. */
export async function aptInstall(packages) {
  const missing = [];
  for (const name of packages) {
    const { stdout } = await run("dpkg-query", ["-W", "-f=${db:Status-Status}", name]);
    if (stdout !== "installed") missing.push(name);
  }
  if (missing.length === 0) return;
  console.error(`Installing ${missing.join(", ")}`);
  const [command, ...args] = [
    ...(IS_ROOT ? [] : ["sudo"]),
    "sh",
    "-c",
    APT_INSTALL,
    "sh",
    ...missing,
  ];
  // sudo asks for its password on the terminal, which a detached process does not have.
  await execute(command, args, { detached: false });
}

/**
 * Unpacks Debian's packages without installing them, for one that would bring a web server along.
 * @param {string[]} packages
 * @returns {Promise<string>} The folder that stands for `/`.
 */
export function aptUnpack(packages) {
  return cached(packages, async (folder) => {
    fs.mkdirSync(folder);
    await execute("apt-get", ["download", ...packages], { cwd: folder });
    for (const archive of fs.readdirSync(folder)) {
      await execute("dpkg-deb", ["--extract", archive, "."], { cwd: folder });
      fs.rmSync(path.join(folder, archive));
    }
  });
}

/**
 * @param {string[]} requirements
 * @returns {Promise<string>} The `bin` folder of a virtual environment that holds them.
 */
export async function pipInstall(requirements) {
  const venv = await cached(requirements, async (folder) => {
    await aptInstall(["python3-venv"]);
    await execute("python3", ["-m", "venv", folder]);
    await execute(path.join(folder, "bin/pip"), ["install", ...requirements]);
  });
  return path.join(venv, "bin");
}

/**
 * @param {string} spec A package of conda-forge, installed without its dependencies.
 * @returns {Promise<string>} Its `bin` folder.
 */
export async function condaInstall(spec) {
  const prefix = await cached([spec], async (folder) => {
    const channel = ["--override-channels", "--channel", "conda-forge"];
    await execute("micromamba", ["create", "-y", "--no-deps", "-p", folder, ...channel, spec]);
  });
  return path.join(prefix, "bin");
}

/**
 * A folder that is filled once, and named after what it holds.
 * @param {string[]} packages
 * @param {(folder: string) => Promise<void>} fill
 */
export async function cached(packages, fill) {
  const digest = createHash("sha256").update(packages.join()).digest("hex").slice(0, 8);
  const folder = path.join(CACHE, `${packages[0].split("=")[0]}-${digest}`);
  const complete = path.join(folder, ".complete");
  if (fs.existsSync(complete)) return folder;
  console.error(`Installing ${packages.join(", ")}`);
  fs.rmSync(folder, { recursive: true, force: true });
  await fill(folder);
  fs.writeFileSync(complete, "");
  return folder;
}
