// What the window shows of a page. The page and the server's next result stay as they would have been.

const TALLEST = 8000;
const TIMEOUT_MS = 10_000;

/** Runs beside the page's own scripts, out of their reach. Leaves out what something else covers. */
function boxesInFrame(injected, tallest) {
  const boxes = [];
  for (const [ref, element] of injected._lastAriaSnapshotForQuery?.elements ?? []) {
    const { x, y, width, height } = element.getBoundingClientRect();
    if (y + scrollY > tallest) continue;
    const [first = { x, y, width, height }] = element.getClientRects();
    const top = element.getRootNode().elementFromPoint(first.x + first.width / 2, first.y + first.height / 2);
    const covered = top && !element.contains(top) && !top.contains(element);
    if (!covered) boxes.push([ref, { x, y, width, height }]);
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  // Playwright is slow to hand over many objects.
  return JSON.stringify({ boxes, scrollX, scrollY, scrollWidth, scrollHeight });
}

async function measure(frame) {
  const world = await frame._connection.toImpl(frame)._utilityContext();
  return JSON.parse(await (await world.injectedScript()).evaluate(boxesInFrame, TALLEST));
}

async function cornerOf(frame) {
  if (!frame.parentFrame()) return { x: 0, y: 0 };
  const element = await frame.frameElement();
  return element.boundingBox().finally(() => element.dispose());
}

async function see(page) {
  const { full: snapshot } = await page._snapshotForAI({ timeout: TIMEOUT_MS });
  const main = await measure(page.mainFrame());
  const boxes = {};
  for (const frame of page.frames()) {
    const corner = await cornerOf(frame).catch(() => null);
    if (!corner) continue;
    for (const [ref, box] of (frame.parentFrame() ? await measure(frame) : main).boxes)
      boxes[ref] = { ...box, x: box.x + corner.x + main.scrollX, y: box.y + corner.y + main.scrollY };
  }
  const viewport = page.viewportSize();
  const size = {
    width: Math.min(Math.max(viewport.width, main.scrollWidth), TALLEST),
    height: Math.min(Math.max(viewport.height, main.scrollHeight), TALLEST),
  };
  const clip = { x: 0, y: 0, ...size };
  const image = await page.screenshot({ type: 'jpeg', fullPage: true, clip, caret: 'initial', timeout: TIMEOUT_MS });
  return { snapshot, boxes, picture: { base64: image.toString('base64'), ...size } };
}

async function look(tab, tabs) {
  let seen = { snapshot: '', boxes: {} };
  const [modal] = await tab._raceAgainstModalStates(async () => {
    seen = await see(tab.page);
  });
  return {
    ...seen,
    url: tab.page.url(),
    tabs: tabs.map((each) => ({ title: each._lastHeader.title || each.page.url(), current: each === tab })),
    waiting: modal && {
      type: modal.dialog?.type() === 'prompt' ? 'prompt' : modal.type,
      message: modal.dialog?.message() ?? '',
    },
  };
}

module.exports = { look };
