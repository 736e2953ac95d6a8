// A ranking with more columns than fit: the leaders' stays, and the others take turns beside it.
const BESIDE = 3;
const TURN_MS = 8000;
const board = document.getElementById("board");

function turn() {
  const columns = [...board.querySelectorAll(".leaders ul")].slice(1);
  const page = Math.floor(Date.now() / TURN_MS) % Math.ceil(columns.length / BESIDE);
  const first = Math.min(page * BESIDE, columns.length - BESIDE);
  columns.forEach((one, at) => one.classList.toggle("resting", at < first || at >= first + BESIDE));
}

new MutationObserver(turn).observe(board, { childList: true });
setInterval(turn, 500);
turn();
