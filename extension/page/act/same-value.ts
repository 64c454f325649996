// Whether a field's value means the same as the text that was typed, once a mask has formatted it.

/** Ignores grouping, case, a mask's blanks and country code, and a number's unit and padding. */
export function meansSame(value: string, text: string): boolean {
  if (value === text) return true;
  if (value === "" || text === "") return false;
  const typed = unformatted(text);
  if (unformatted(value) === typed) return true;
  if (/^\d+$/.test(typed) && withoutMask(value).includes(typed)) return true;
  return /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(typed) && numbersIn(value).includes(Number(typed));
}

/** Signs and decimal marks stay, since they change what a number means. */
function unformatted(text: string): string {
  const formatting = /(?<=[\p{L}\p{N})] ?)[-/:]|,(?=\d{3}(?!\d))|[\s()\p{Sc}]/gu;
  return text.replace(formatting, "").toLowerCase();
}

/** The ways to read the value as digits that a mask has laid out. */
function withoutMask(value: string): string[] {
  const filled = value.replace(/[\s_()./-]*_[\s_()./-]*$/, "");
  const readings = [filled, filled.replace(/^\+\d{1,3}(?=[\s(-])/, ""), filled.replace(/^\+/, "")];
  // One dot may be a decimal mark, but several are not.
  if (/^\d+(?:\.\d+){2}[\d./-]*$/.test(filled)) readings.push(filled.replaceAll(".", ""));
  return readings.map(unformatted);
}

/** The ways to read the value as one number, perhaps with a currency or a unit. */
function numbersIn(value: string): number[] {
  const [, sign = "", digits = ""] =
    /^(-?)(?:\p{L}{0,3}\p{Sc}|\p{Lu}{3})?\s?(-?\d[\d.,'’\s]*?)\s?[\p{L}\p{Sc}%°²³]{0,4}$/u.exec(
      value,
    ) ?? [];
  const number = sign + digits.replace(/['’\s]/g, "");
  const readings: number[] = [];
  if (/^-?\d+(?:,\d{2,3})*(?:\.\d+)?$/.test(number) && !/,\d\d(?:\.|$)/.test(number)) {
    readings.push(Number(number.replaceAll(",", "")));
  }
  // "1.234" and "1,234" are read as English, unless the page's language writes a decimal comma.
  const isUnclear = /^-?\d{1,3}[.,]\d{3}$/.test(number);
  if (/^-?\d+(?:\.\d{3})*(?:,\d+)?$/.test(number) && (!isUnclear || writesDecimalComma())) {
    if (isUnclear) readings.pop();
    readings.push(Number(number.replaceAll(".", "").replace(",", ".")));
  }
  return readings;
}

function writesDecimalComma(): boolean {
  const language = /^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0] ?? "en";
  return (0.5).toLocaleString(language).includes(",");
}
