// Fetches the file that this document shows in Chrome's PDF viewer, and hands it over in chunks.
// The viewer keeps its own copy from extensions, so this takes a second request.

import { PageFault } from "../../shared/fault";
import {
  type FetchFailure,
  MAX_PDF_BYTES,
  PDF_CHUNK_BYTES,
  type PdfChunk,
} from "../../shared/wire";
import { isRedacted } from "../dom/selector-rules";

interface Download {
  url: string;
  /** Absent while the request runs. A failure is kept too, so that a wait does not repeat it. */
  result?: Blob | FetchFailure;
}

const FETCH_MS = 120_000;
/** Viewers look this far into a file for its header. */
const HEADER_BYTES = 1024;

let download: Download | undefined;

export function showsPdf(): boolean {
  return ["application/pdf", "text/pdf"].includes(document.contentType);
}

/** A file has no elements, so a `@selector` rule hides all of it, by matching the body, or none. */
export function isPdfRedacted(): boolean {
  return showsPdf() && [...document.querySelectorAll("body, body > embed")].some(isRedacted);
}

/** No event reaches the viewer, so an action would seem to work and do nothing. */
export function refuseActionOnPdf(): void {
  if (showsPdf()) throw new PageFault({ type: "notActionable", reason: "pdf", by: null });
}

/**
 * Must be called in the task that checked the pin, so that the URL is the one decided on. It never
 * waits for the server, because a background tab has no timer to end the wait with.
 */
export async function pdfChunk(offset: number): Promise<PdfChunk> {
  const [url = ""] = location.href.split("#");
  if (!showsPdf()) throw new PageFault({ type: "moved" });
  if (download?.url !== url) download = start(url);
  const { result } = download;
  if (result === undefined) return { type: "pending" };
  if (typeof result === "string") return { type: "failed", reason: result };
  const end = offset + PDF_CHUNK_BYTES;
  return {
    type: "data",
    base64: await base64Of(result.slice(offset, end)),
    last: end >= result.size,
  };
}

function start(url: string): Download {
  const started: Download = { url };
  const abort = new AbortController();
  void fetchFile(url, AbortSignal.any([abort.signal, AbortSignal.timeout(FETCH_MS)]))
    .catch((): FetchFailure => (url.startsWith("blob:") ? "revoked" : "network"))
    .then((result) => {
      started.result = result;
      abort.abort();
    });
  return started;
}

async function fetchFile(url: string, signal: AbortSignal): Promise<Blob | FetchFailure> {
  // The cached copy is the one on show, even if it is stale. A redirect comes back as not `ok`.
  const response = await fetch(url, {
    cache: "force-cache",
    credentials: "same-origin",
    mode: "same-origin",
    redirect: "manual",
    signal,
  });
  if (!response.ok || !response.body) return "notServedAgain";
  if (Number(response.headers.get("content-length")) > MAX_PDF_BYTES) return "tooLarge";
  const parts: BlobPart[] = [];
  const reader = response.body.getReader();
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MAX_PDF_BYTES) return "tooLarge";
    parts.push(part.value);
  }
  const file = new Blob(parts);
  const isPdf =
    /^(?:application|text)\/pdf\b/i.test(response.headers.get("content-type") ?? "") ||
    (await file.slice(0, HEADER_BYTES).text()).includes("%PDF-");
  return isPdf ? file : "notServedAgain";
}

function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => {
      resolve((reader.result as string).split(",")[1] ?? "");
    };
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}
