// Calls into live.gd, inside the running engine.
"use strict";
window.gamekilnSwap = (() => {
  const page = gamekilnPage;
  // The engine reads a file from the patch that brought it, so a patch must stay for as long as one of its files is
  // current. After that its slot is written over, which keeps memory level however many swaps there are.
  const slotOfFile = new Map();

  function call(request) {
    if (page.build === null || !page.askLive) return null;
    page.answer = "null";
    page.askLive(JSON.stringify(request));
    return JSON.parse(page.answer);
  }

  // False if the new scripts do not compile, and so the old game plays on.
  function apply(engine, pack, files, resources) {
    const taken = new Set(slotOfFile.values());
    let slot = 0;
    while (taken.has(slot)) slot++;
    for (const path of Object.keys(files)) slotOfFile.set(path, slot);
    const patch = `/tmp/patch-${slot}.pck`;
    engine.copyToFS(patch, pack);
    const outcome = call({ do: "swap", patch, resources });
    if (outcome !== "swapped" && outcome !== "refused") throw new Error("the engine could not take the patch");
    return outcome === "swapped";
  }

  // The entity drawn at a point of this page, in CSS pixels.
  function entityAt(x, y) {
    const box = document.getElementById("canvas").getBoundingClientRect();
    const found = call({ do: "pick", x: (x - box.left) / box.width, y: (y - box.top) / box.height });
    if (!found) return null;
    // The engine gives fractions of the canvas, which shares the window with the toolbar.
    const [left, top, width, height] = found.box;
    const share = box.height / innerHeight;
    return { ...found, box: [left, box.top / innerHeight + top * share, width, height * share] };
  }

  page.tell = (name, detail) =>
    queueMicrotask(() => dispatchEvent(new CustomEvent(`gamekiln:${name}`, { detail: JSON.parse(detail) })));

  return {
    apply,
    call,
    entityAt,
    snapshot: () => call({ do: "snapshot" }),
    restore: (play) => call({ do: "restore", play }),
  };
})();
