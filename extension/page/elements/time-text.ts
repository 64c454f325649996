// Finds the parts of a text that are written the way timers are. The form alone proves nothing:
// "10:30" may be an appointment and "(3)" a quantity. timer-tracker.ts decides by how they change.

export interface TimeValue {
  /** `time` is "4:59" or "29 seconds". `count` is a bare number in brackets: "(29)". */
  kind: "time" | "count";
  seconds: number;
}

export interface TimeText {
  /** The text around the values. Two texts with equal templates differ only in their values. */
  template: string;
  values: TimeValue[];
}

export function parseTimeText(text: string): TimeText {
  const plain = withAsciiDigits(text);
  const parts: string[] = [];
  const values: TimeValue[] = [];
  let end = 0;
  for (const match of /\d/.test(plain) ? plain.matchAll(TIME_VALUE) : []) {
    const value = valueOfMatch(match.groups ?? {});
    parts.push(plain.slice(end, match.index), value.kind);
    values.push(value);
    end = match.index + match[0].length;
  }
  return { template: JSON.stringify([...parts, plain.slice(end)]), values };
}

/**
 * Masks the value in the text of an element that the page declares to be a timer or a progress bar.
 * A text with money or with several values is returned as it is, since one of them may be an amount.
 */
export function maskDeclaredTimer(text: string): string {
  const plain = withAsciiDigits(text);
  if (CURRENCY.test(plain) || plain.match(NUMBERS_WITH_UNITS)?.length !== 1) return text;
  return plain.replace(NUMBERS_WITH_UNITS, "#");
}

/** `spaced` units must end a word. `unspaced` ones are from scripts where a word may follow directly. */
function unit(spaced: string, unspaced: string): string {
  return String.raw`(?:(?:${spaced})(?![\p{L}\p{M}])|${unspaced})`;
}

const ENDING = String.raw`[\p{L}\p{M}]{0,4}`;
const SECONDS = unit(
  `s|se[ckg]s?|(?:de )?se[ckg][ou]+n[dnt]${ENDING}|sn|saniye${ENDING}|mp|másodperc${ENDING}|detik|giây|` +
    `с|сек|секунд${ENDING}|δευτ${ENDING}|δευτερόλεπτ[αο]|ث|ثاني[ةه]|ثانیه|ثوان${ENDING}|שניות|שנייה|सेकंड`,
  "秒[钟鐘]?|초|วินาที",
);
const MINUTES = unit(
  `m|mins?|minuu?t${ENDING}|dk|dakika|perc|menit|phút|мин|минут${ENDING}|хв|хвилин${ENDING}|` +
    `λεπτ[άό]|دقيقة|دقائق|دقیقه|דקות|דקה|मिनट`,
  "分[钟鐘]?|분|นาที",
);
const HOURS = unit(
  `h|hrs?|hours?|std|stunden?|heures?|horas?|or[ae]|uur|saat|jam|giờ|ч|час${ENDING}`,
  "小[时時]|時間|시간|ชั่วโมง",
);
const DAYS = unit("d|days?|tagen?|tag|jours?|días?", "天|일");

/** What may stand between the parts of a duration: a comma, or a short word such as "and". */
const JOINER = String.raw`[\s.,:]*(?:\p{L}{1,3}\s+)?`;
const DURATION =
  String.raw`(?:(?<hours>\d{1,3})\s?${HOURS}${JOINER})?` +
  String.raw`(?:(?<minutes>\d{1,3})\s?${MINUTES}${JOINER})?` +
  String.raw`(?<seconds>\d{1,5}(?:[.,]\d{1,3})?)\s?${SECONDS}`;
const CLOCK_PART = String.raw`\s?[:：]\s?\d\d?`;
/** "10:30 pm" and "10:30 Uhr" are times of day. With seconds, a time of day is a running clock. */
const NOT_TIME_OF_DAY = String.raw`(?!\s?(?:[ap]\.?m|uhr|h)\b)`;
const CLOCK = String.raw`(?<clock>\d{1,3}${CLOCK_PART}(?:${CLOCK_PART}|${NOT_TIME_OF_DAY})(?:\.\d{1,3})?)(?!\d)`;
const COUNT = String.raw`[(（\[]\s?(?<count>\d{1,3})\s?[)）\]](?!\s?\p{Sc})`;
const NOT_IN_AMOUNT = String.raw`(?<!\p{Sc}\s?)`;
const NOT_IN_NUMBER = String.raw`(?<!\d[:.,]?)`;

const TIME_VALUE = new RegExp(
  String.raw`(?=[\d(（\[])${NOT_IN_AMOUNT}(?:${NOT_IN_NUMBER}(?:${CLOCK}|${DURATION})|${COUNT})`,
  "giu",
);
const NUMBER_WITH_UNIT = String.raw`\d+(?:\s?(?:${SECONDS}|${MINUTES}|${HOURS}|${DAYS}|%))?`;
const NUMBERS_WITH_UNITS = new RegExp(
  String.raw`${NUMBER_WITH_UNIT}(?:[\s.,:：]+${NUMBER_WITH_UNIT}|(?<!\d)${NUMBER_WITH_UNIT})*`,
  "giu",
);
/** A currency sign, or a code such as USD. */
const CURRENCY = /\p{Sc}|\b(?!MIN|SEC|HRS|DAY)[A-Z]{3}\b/u;

function valueOfMatch(groups: Record<string, string | undefined>): TimeValue {
  const { count, clock, hours = "0", minutes = "0", seconds = "0" } = groups;
  if (count !== undefined) return { kind: "count", seconds: Number(count) };
  const parts = clock?.split(/[:：]/) ?? [hours, minutes, seconds.replace(",", ".")];
  return { kind: "time", seconds: parts.reduce((sum, part) => sum * 60 + Number(part), 0) };
}

/** The zeros of the Arabic, Persian, Devanagari, Bengali, Thai and full-width digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xff10];

function withAsciiDigits(text: string): string {
  return text.replace(/[^\P{Nd}\d]/gu, (digit) => {
    const code = digit.charCodeAt(0);
    const zero = ZEROS.find((first) => code >= first && code < first + 10);
    return zero === undefined ? digit : String(code - zero);
  });
}
