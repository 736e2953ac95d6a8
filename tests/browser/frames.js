// Records what the table shows at every frame and every change, and where its chips go.
() => {
  const shows = (one) => one.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isTurning = (card) => card.querySelector("use").href.baseVal.slice(-2) !== card.dataset.card;
  const isFlying = (card) =>
    card.getAnimations().some(({ id, playState }) => id === "flight" && playState === "running");
  Object.assign(window, { film: [], slides: [], sounds: [] });

  function words() {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const found = all("#bet").filter(shows).map(({ value }) => `field:${value}`);
    while (texts.nextNode()) if (shows(texts.currentNode.parentElement)) found.push(texts.currentNode.data);
    return [...found, ...sounds].join(" ").replace(/\s+/g, " ").replaceAll("$ ", "$");
  }

  function record() {
    const cards = all("#table .card");
    film.push({
      toCome: cards.filter((card) => !shows(card) || isTurning(card) || isFlying(card)).map((card) => card.dataset.card),
      words: words(),
      large: document.querySelector(".large .held")?.dataset.name,
    });
  }

  new MutationObserver((changes) => {
    for (const stack of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (!stack.dataset?.goes) continue;
      const amount = [...stack.children].reduce((sum, chip) => sum + Number(chip.className.slice(1)), 0);
      slides.push(`${amount} ${stack.dataset.goes}`);
    }
  }).observe(document.body, { childList: true });
  window.OscillatorNode = class extends OscillatorNode {
    constructor(audio, options) {
      super(audio, options);
      sounds.push(`tone:${options.frequency}`);
    }
  };
  document.getElementById("table").addEventListener("table:card", () => queueMicrotask(record));
  const everyFrame = () => (record(), requestAnimationFrame(everyFrame));
  everyFrame();
}
