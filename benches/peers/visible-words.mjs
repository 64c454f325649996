// The words that a page shows, found without the gateway's own code.

/** @returns {Promise<string[]>} In lower case, each once, after the page has come to rest. */
export async function visibleWords(tab) {
  const text = await tab.evaluate(async () => {
    await new Promise((resolve) => {
      let timer = setTimeout(resolve, 1000);
      new MutationObserver(() => {
        clearTimeout(timer);
        timer = setTimeout(resolve, 1000);
      }).observe(document, { childList: true, subtree: true });
    });
    const [walker, range, parts] = [
      document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT),
      new Range(),
      [],
    ];
    while (walker.nextNode()) {
      const { data, parentElement } = walker.currentNode;
      range.selectNodeContents(walker.currentNode);
      const [box] = range.getClientRects();
      if (!box || box.height < 5 || box.width < 3) continue;
      // What is clipped away, as text for screen readers is, cannot be hit.
      const hit = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
      const isHit =
        hit === parentElement || getComputedStyle(parentElement).pointerEvents === "none";
      if (
        isHit &&
        parentElement.checkVisibility({ opacityProperty: true, visibilityProperty: true })
      ) {
        parts.push(data);
      }
    }
    return parts.join(" ");
  });
  await tab.detach();
  return [...new Set(text.toLowerCase().match(/[\p{L}\d]+/gu))];
}
