// Just enough of MIME and PDF to seed a mailbox, and to see what was sent.

/**
 * @typedef {object} Mail
 * @property {string} from
 * @property {string} subject
 * @property {string} [text]
 * @property {string} [html]
 * @property {boolean} [unread]
 * @property {{name: string, lines: string[]}} [pdf]
 */

/**
 * @param {Mail} mail
 * @param {string} to
 * @param {Date} date
 */
export function formatMail({ from, subject, text, html, pdf }, to, date) {
  const head = [
    `From: ${from}`,
    `To: ${to}`,
    `Subject: ${subject}`,
    `Date: ${date.toUTCString()}`,
    `Message-ID: <${date.getTime()}@example.org>`,
    "MIME-Version: 1.0",
  ];
  const body = [`Content-Type: text/${html ? "html" : "plain"}; charset=utf-8`, "", html ?? text];
  if (!pdf) return [...head, ...body, ""].join("\n");
  return [
    ...head,
    "Content-Type: multipart/mixed; boundary=part",
    "",
    "--part",
    ...body,
    "--part",
    "Content-Type: application/pdf",
    `Content-Disposition: attachment; filename="${pdf.name}"`,
    "Content-Transfer-Encoding: base64",
    "",
    btoa(formatPdf(pdf.lines)).replace(/.{76}/g, "$&\n"),
    "--part--",
    "",
  ].join("\n");
}

/** @param {string} source */
export function parseMail(source) {
  const [head, ...rest] = source.replaceAll("\r\n", "\n").split("\n\n");
  const header = (name) => head.match(new RegExp(`^${name}: (.*)$`, "im"))?.[1] ?? "";
  // Quoted-printable breaks long lines with "=".
  const body = rest.join("\n\n").replaceAll("=\n", "");
  return { from: header("From"), to: header("X-RcptTo"), subject: header("Subject"), body };
}

/** @param {string[]} lines One page of ASCII text, without brackets or backslashes. */
function formatPdf(lines) {
  const content = `BT /F1 12 Tf 20 TL 72 770 Td ${lines.map((line) => `(${line}) '`).join(" ")} ET`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>",
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
  ];
  const size = objects.length + 1;
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${size}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  return `${file}${table}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
}
