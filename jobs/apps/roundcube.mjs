// Roundcube, with Dovecot behind it and an SMTP server that keeps what is sent.
import fs from "node:fs";
import path from "node:path";
import { freePort } from "../../tests/e2e/support/index.mjs";
import { aptInstall, pipInstall } from "../support/install.mjs";
import { formatMail, parseMail } from "../support/mail.mjs";
import { ACCOUNT, UNPRIVILEGED } from "../support/services.mjs";

/**
 * @typedef {import("../support/services.mjs").Services} Services
 * @typedef {import("../support/mail.mjs").Mail} Mail
 */

const PASSWORD = "correct-horse-battery";
const FOLDERS = ["Archive", "Drafts", "Sent", "Trash"];

export async function install() {
  // php-cgi stands in for the Apache module that Roundcube's package would otherwise bring.
  const roundcube = ["roundcube-core", "roundcube-sqlite3", "roundcube-plugins"];
  await aptInstall([...roundcube, "php-cli", "php-cgi", "dovecot-imapd"]);
  return pipInstall(["aiosmtpd==1.4.6"]);
}

/**
 * @param {Services} services
 * @param {string} bin
 */
export async function start(services, bin) {
  const [imap, smtp, http] = [await freePort(), await freePort(), await freePort()];
  const dovecot = services.write("dovecot.conf", dovecotConfig(services.folder, imap));
  services.write("config/config.inc.php", roundcubeConfig(services.folder, imap, smtp));
  for (const name of ["defaults.inc.php", "mimetypes.php"]) {
    fs.copyFileSync(`/etc/roundcube/${name}`, services.path("config", name));
  }
  await services.giveToAccount();
  const keep = ["-c", "aiosmtpd.handlers.Mailbox", services.path("outbox")];
  await Promise.all([
    services.serve(imap, "/usr/sbin/dovecot", ["-F", "-c", dovecot], UNPRIVILEGED),
    services.serve(smtp, path.join(bin, "aiosmtpd"), ["-n", "-l", `127.0.0.1:${smtp}`, ...keep]),
    services.servePhp(http, "/var/lib/roundcube/public_html", {
      ROUNDCUBE_CONFIG_DIR: services.path("config"),
    }),
  ]);
  const origin = `http://mail.test:${http}`;
  let accounts = 0;

  return {
    origin,

    /**
     * A new account, whose inbox holds these mails, the newest first.
     * @param {Mail[]} mails
     * @param {{language?: string}} [options]
     */
    async mailbox(mails, { language = "en" } = {}) {
      const address = `robin${++accounts}@${language}.example.org`;
      const maildir = `mail/${address}`;
      for (const folder of FOLDERS) services.write(`${maildir}/.${folder}/maildirfolder`, "");
      services.write(`${maildir}/subscriptions`, `${FOLDERS.join("\n")}\n`);
      mails.toReversed().forEach((mail, index) => {
        const date = new Date(Date.UTC(2024, 2, 1 + index, 9));
        const name = `${date.getTime() / 1000}.seed:2,${mail.unread ? "" : "S"}`;
        services.write(`${maildir}/cur/${name}`, formatMail(mail, address, date));
      });
      await services.giveToAccount("mail");
      const signIn = { url: `${origin}/`, fields: { _user: address, _pass: PASSWORD } };
      return {
        inbox: { url: `${origin}/?_task=mail`, ready: "#messagelist tr.message", signIn },
        /** @param {{to: string, subject: string, body: string}} mail Written, and not yet sent. */
        draft: ({ to, subject, body }) => ({
          url: `${origin}/?_task=mail&_action=compose&_to=${to}&_subject=${subject}&_body=${body}`,
          ready: ".recipient-input .recipient",
          signIn,
        }),
        /** @param {string} folder "" is the inbox. */
        subjectsIn: (folder) =>
          mailsIn(services.path(maildir, `.${folder}`))
            .map(({ subject }) => subject)
            .sort(),
        sent: () => mailsIn(services.path("outbox")).filter(({ from }) => from.includes(address)),
      };
    },
  };
}

/** @param {string} maildir */
function mailsIn(maildir) {
  return ["cur", "new"]
    .map((name) => path.join(maildir, name))
    .filter((folder) => fs.existsSync(folder))
    .flatMap((folder) => fs.readdirSync(folder).map((name) => path.join(folder, name)))
    .map((file) => parseMail(fs.readFileSync(file, "utf8")));
}

/**
 * @param {string} folder
 * @param {number} port
 */
function dovecotConfig(folder, port) {
  return `
protocols = imap
listen = 127.0.0.1
base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = ${folder}/dovecot.log
ssl = no
first_valid_uid = 1
default_login_user = ${ACCOUNT.user}
default_internal_user = ${ACCOUNT.user}
default_internal_group = ${ACCOUNT.group}
mail_location = maildir:${folder}/mail/%u
passdb {
  driver = static
  args = password=${PASSWORD}
}
userdb {
  driver = static
  args = uid=${ACCOUNT.uid} gid=${ACCOUNT.gid} home=${folder}/mail/%u
}
service anvil {
  chroot =
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${port}
  }
}
`;
}

/**
 * @param {string} folder
 * @param {number} imap
 * @param {number} smtp
 */
function roundcubeConfig(folder, imap, smtp) {
  return `<?php
$config['db_dsnw'] = 'sqlite:///${folder}/roundcube.db';
$config['imap_host'] = '127.0.0.1:${imap}';
$config['smtp_host'] = '127.0.0.1:${smtp}';
$config['smtp_user'] = '';
$config['smtp_pass'] = '';
$config['log_dir'] = '${folder}';
$config['temp_dir'] = '${folder}';
$config['des_key'] = 'twenty-four-characters!!';
$config['plugins'] = ['archive'];
$config['archive_mbox'] = 'Archive';
$config['enable_spellcheck'] = false;
// An account gets its language from its address, when it first signs in.
$config['language'] = preg_match('/@([a-z]+)/', $_POST['_user'] ?? '', $code) ? $code[1] : 'en';
`;
}
