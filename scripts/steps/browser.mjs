export async function requireChromium() {
  // Imported late: it needs the dependencies, which may only just have been installed.
  const { findChromium, installChromium } = await import('../support/chromium.mjs');
  if (!findChromium()) installChromium();
}
