// Shows a change card by card, in the order of the round's log.
//
// A reply or a push brings the whole story at once. Until the card that tells it has landed, a
// thing is *held*: hidden, or made to look as it did before. A press skips to the end, and then acts.
const GAP_MS = 170;
const DRAW_MS = 480; // The dealer's own cards come slowly,
const BEAT_MS = 450; // and the last one later still.
const LINGER_MS = 650; // A neighbour's finished hand stays large for long enough to be read.
const LONGEST_MS = 1600; // A full table is dealt faster, rather than for longer.
// These keep their former look while held. So does anything `.late` that has an id or is in a seat.
const STEADY = ["#advice", "#scores table", "#bank .late", ".hopper", ".shoe svg"];

export function revealer(table, motion, still) {
  const { FLIGHT_MS, TURN_MS } = motion;
  const all = (selector, within = table) => [...within.querySelectorAll(selector)];
  const signal = (name) => table.dispatchEvent(new Event(name));
  const moving = () => !(still.matches || document.hidden);
  const held = new Map(); // Each element, and what lets it go.
  let steps = []; // What is yet to be shown.
  let timers = [];
  let finish;

  function release(element) {
    held.get(element)?.();
    held.delete(element);
  }

  function hold(element, undo) {
    release(element);
    held.set(element, undo);
  }

  function conceal(element, name = "coming") {
    if (!element) return;
    hold(element, () => element.classList.remove(name));
    element.classList.add(name);
  }

  function pretend(element, ...content) {
    release(element);
    const own = [...element.childNodes];
    hold(element, () => element.replaceChildren(...own));
    element.replaceChildren(...content);
  }

  const keepAs = (element, former) =>
    former && !former.matches(".coming") ? pretend(element, ...former.childNodes) : conceal(element);

  // Each kind of step hides something, and returns what shows it.
  function unseen(element) {
    element.classList.add("coming");
    return () => element.classList.remove("coming");
  }
  const inShoe = (card) => unseen(card);

  function faceDown(card) {
    const picture = card.querySelector("use");
    const [front, name] = [picture.getAttribute("href"), card.ariaLabel];
    picture.setAttribute("href", front.replace(/#.*/, "#XX"));
    card.ariaLabel = table.parentElement.dataset.faceDown;
    return () => {
      picture.setAttribute("href", front);
      card.ariaLabel = name;
    };
  }

  // A pair lies together until its first hand draws.
  function unsplit(hand) {
    const [card, cards] = [hand.querySelector(".card"), hand.querySelector(".cards")];
    const show = unseen(hand);
    hand.previousElementSibling.querySelector(".card").after(card);
    return () => {
      cards.insertBefore(card, cards.querySelector(".card"));
      show();
    };
  }

  function stepsFrom(next) {
    const second = (hand) => all(".card", hand.previousElementSibling)[1];
    return [
      ...all(".hand + .hand").map((hand) => [second(hand)?.dataset.at, hand, unsplit]),
      ...all(".card").map((card) => [card.dataset.at, card, inShoe]),
      ...all("[data-turned]").map((card) => [card.dataset.turned, card, faceDown]),
      ...all(".flag[data-at]").map((flag) => [flag.dataset.at, flag, unseen]),
    ]
      .map(([at, element, hide]) => ({ at: Number(at), element, hide, hand: element.closest(".hand") }))
      .filter(({ at }) => at >= next)
      .sort((a, b) => a.at - b.at);
  }

  // A hand is known by its first card. Returns those whose stakes are yet to be paid.
  function holdHands(old, newRound) {
    const formers = newRound ? [] : all(".hand", old);
    const first = (hand) => hand.querySelector(".card")?.dataset.at;
    return all(".hand:has(.card)").filter((hand) => {
      const former = formers.find((one) => first(one) === first(hand));
      if (former?.matches(":not(.unpaid):has(.tag)")) return false;
      const due = hand.querySelector(".spent");
      keepAs(hand.querySelector(".tags"), former?.querySelector(".tags"));
      if (due) conceal(hand, "unpaid");
      return due;
    });
  }

  function holdTheRest(old) {
    for (const late of all(".late:not(.hand *), #status, .aside, #coach > :not(#advice)")) {
      const seat = late.closest("[data-seat]")?.dataset.seat;
      const alike = late.id ? `#${late.id}` : seat && `[data-seat="${seat}"] .${late.classList[0]}`;
      const former = alike && old.querySelector(alike);
      if (former && former.outerHTML === late.outerHTML) continue;
      keepAs(late, !late.matches("#status, .aside") && former);
    }
    for (const selector of STEADY) {
      const formers = all(selector, old);
      all(selector).forEach((one, i) => keepAs(one, formers[i]));
    }
    // The next bet's field and button would tell of a tie, or of too few chips left.
    for (const one of all("[data-early]")) {
      const { value } = one;
      if (value === undefined) pretend(one, one.dataset.early);
      else if (!one.dataset.touched) {
        hold(one, () => (one.value = value));
        one.value = one.dataset.early;
      }
    }
  }

  // The total of what has landed in `hand`. Only a bust is a result that needs no other card.
  function tell(hand, payOut) {
    const tags = hand.querySelector(".tags");
    const cards = all(".card:not(.coming)", hand).length;
    const done = !steps.some((step) => step.hand === hand);
    const soFar = hand.dataset.totals?.split(" ")[cards - 2];
    // That a computer's two cards have no total yet would tell that it draws.
    if (hand.matches(".computer *") && cards < 3) return;
    if (hand.matches(".dealer") ? !soFar : !done) return;
    release(tags);
    if (!done) pretend(tags.querySelector(".total"), soFar);
    else release(tags.querySelector(".total"));
    const result = tags.querySelector(".tag");
    if (done && result?.matches(".bust")) payOut(hand);
    else conceal(result);
  }

  function enlarge(seat) {
    for (const one of all(".others li")) one.classList.toggle("large", one === seat);
  }

  // Gives each step its time, in milliseconds from now.
  function schedule(pace) {
    const turned = steps.find(({ hide }) => hide === faceDown)?.at;
    const isDraw = ({ at, element }) =>
      element.matches(".dealer .card:nth-of-type(n + 3)") || at === turned;
    const dealt = steps.filter((step) => !isDraw(step)).length;
    // Computers may use up a quarter of a running clock, and no more.
    const longest = pace ? 250 * Number(table.dataset.seconds) || Infinity : LONGEST_MS;
    const gap = Math.min(pace || GAP_MS, longest / (pace ? steps.length : dealt));
    const slow = moving() ? Math.max(gap, DRAW_MS) : gap;
    const last = steps.findLast(({ element }) => element.matches(".dealer .card:nth-of-type(n + 3)"));
    let time = 0;
    steps.forEach((step, i) => {
      const previous = steps[i - 1];
      if (previous && previous.hide !== unsplit) time += isDraw(step) ? slow : gap;
      if (previous?.hand?.matches(".large *") && step.hand?.matches(".dealer")) time += LINGER_MS;
      if (step.hide === faceDown && moving()) time += TURN_MS;
      if (step === last && moving()) time += BEAT_MS;
      step.time = time;
    });
  }

  table.addEventListener(
    "click",
    ({ target }) => target.closest("#felt, #controls") && finish?.(),
    true,
  );
  table.addEventListener("beforeinput", () => finish?.());

  return function reveal(before) {
    timers.forEach(clearTimeout);
    const old = new DocumentFragment();
    old.append(...[...before.regions].map((region) => region.cloneNode(true)));
    [...held.keys()].forEach(release);
    const newRound = before.round !== table.dataset.round;
    const [interrupted] = newRound ? [] : steps;
    steps = stepsFrom(newRound ? 0 : (interrupted?.at ?? Number(before.events)));

    // Computers have all played by the time a reply comes, so the controls wait for their cards.
    const pace = steps.some(({ element }) => element.closest(".computer, .dealer"))
      ? Number(table.dataset.pace)
      : 0;
    if (!pace && !moving()) steps = [];
    const paced = pace || (steps.length && table.querySelector("#hurry[data-waits]"));
    const counter = table.querySelector(".shoe b") ?? {};
    const final = Number(counter.textContent);
    const toDraw = () => steps.filter(({ hide }) => hide === inShoe).length;
    const fresh = newRound && table.dataset.fresh === "1";
    let left = fresh ? final + toDraw() : Number(old.querySelector(".shoe b")?.textContent);
    const turn = table.querySelector(".large");
    const formerTurn = !newRound && old.querySelector(".large")?.dataset.seat;
    const unpaid = new Set(holdHands(old, newRound));
    const after = (ms, then) => (ms > 0 ? timers.push(setTimeout(then, ms)) : then());
    const rearrange = (change) => (moving() ? motion.rearrange(table, change) : change());

    function payOut(hand) {
      if (!unpaid.delete(hand)) return;
      if (moving()) motion.pay(table, hand);
      release(hand);
    }

    function show() {
      const step = steps.shift();
      const { element, hide, hand } = step;
      const draws = !hand?.matches(".dealer") && (hide === unsplit || step.at > dealersSecond);
      rearrange(() => {
        step.show();
        if (hand) enlarge(draws && hand.closest("li"));
      });
      if (hide === inShoe) counter.textContent = left = left > 1 ? left - 1 : final + toDraw();
      if (!element.matches(".card")) return;
      if (moving()) (hide === inShoe ? motion.deal : motion.lay)(element, table);
      element.dispatchEvent(new Event("table:card", { bubbles: true }));
      after(hide === inShoe ? FLIGHT_MS : TURN_MS, () => {
        motion.land(element);
        if (hand.matches(".dealer") && steps.some(({ hide }) => hide === faceDown)) return;
        const busy = all(".card", hand).some(motion.isInFlight);
        if (!busy) tell(hand, payOut);
      });
    }

    finish = () => {
      finish = null;
      timers.forEach(clearTimeout);
      all(".card").forEach(motion.land);
      rearrange(() => {
        for (const step of steps.splice(0)) step.show();
        enlarge(turn);
        for (const element of held.keys()) if (!unpaid.has(element)) release(element);
      });
      const wasPaced = table.classList.contains("paced");
      table.classList.remove("paced");
      unpaid.forEach(payOut);
      counter.textContent = final;
      if (wasPaced) {
        document.getElementById("controls").dataset.asks += " dealt";
        signal("table:shown");
      }
      signal("table:dealt");
    };

    const dealersSecond = Number(all(".dealer .card")[1]?.dataset.at);
    enlarge(table.querySelector(`.others [data-seat="${formerTurn}"]`));
    if (paced) table.classList.add("paced");
    if (!table.classList.contains("paced")) signal("table:shown");
    if (!steps.length) return finish();
    schedule(pace);
    for (const step of steps) step.show = step.hide(step.element);
    holdTheRest(old);
    counter.textContent = left;

    // A change that comes meanwhile neither hurries the next card nor holds it up.
    const now = Date.now();
    const shift = interrupted ? Math.max(interrupted.due - now, 0) - steps[0].time : 0;
    const { time, hand } = steps.at(-1);
    const linger = !newRound && hand?.matches(".others *") && hand.closest("li") !== turn;
    after(shift + time + Math.max(FLIGHT_MS + (linger ? LINGER_MS : 0), Math.min(pace, 700)), finish);
    for (const step of [...steps]) {
      step.due = now + shift + step.time;
      if (step.hide === faceDown && moving()) {
        after(shift + step.time - TURN_MS, () => motion.lift(step.element));
      }
      after(shift + step.time, show);
    }
  };
}
