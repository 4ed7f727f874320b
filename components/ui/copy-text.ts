export interface CopyResult {
  /** False when the browser refused. The caller then shows `text`, to be copied by hand. */
  copied: boolean;
  text: string;
}

/**
 * Call this in the click handler itself, without awaiting the text first: browsers allow a write
 * only during the click, but let its content arrive later. Rejects only if the text does.
 */
export async function copyText(source: string | Promise<string>): Promise<CopyResult> {
  const arriving = Promise.resolve(source);
  const [text, copied] = await Promise.all([arriving, writeToClipboard(arriving)]);

  return { copied, text };
}

async function writeToClipboard(arriving: Promise<string>): Promise<boolean> {
  const blob = arriving.then((text) => new Blob([text], { type: 'text/plain' }));

  try {
    // Awaiting the blob too handles its rejection when the browser refuses before reading it.
    await Promise.all([blob, write(blob)]);
    return true;
  } catch {
    return false;
  }
}

async function write(blob: Promise<Blob>): Promise<void> {
  await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
}
