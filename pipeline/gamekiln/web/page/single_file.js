// Starts the game from files held in the page itself, gzipped and in base64.
(async () => {
  async function unpack(element) {
    const text = atob(element.textContent);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    element.remove();
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return [element.dataset.file, await new Response(stream).arrayBuffer()];
  }

  const files = new Map(await Promise.all([...document.querySelectorAll("script[data-file]")].map(unpack)));

  function locate(name) {
    const content = files.get(name);
    // A page opened from disk may not load a worklet from a blob.
    if (name.includes("worklet")) return `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(content))}`;
    return URL.createObjectURL(new Blob([content], { type: name.endsWith(".js") ? "text/javascript" : "" }));
  }

  // The engine looks for a service worker, which is an error on a page opened from disk.
  delete Navigator.prototype.serviceWorker;
  const game = { build: gamekilnPage.config.build, pack: files.get("index.pck") };
  await gamekilnPage.start(Promise.resolve(game), locate);
})().catch(gamekilnPage.fail);
