// Chips to tap. The first starts a new bet, or raises a tied one; each further chip adds to it.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-chip]")) return;
  const field = document.getElementById("bet");
  const least = Number(field.dataset.least);
  const chip = Number(target.dataset.chip);
  const soFar = chip && field.dataset.touched ? parseInt(field.value, 10) || least : least;
  field.value = Math.min(soFar + chip, Number(field.dataset.most)) || "";
  field.dataset.touched = "yes";
  document.getElementById("announcer").textContent = `Bet $${field.value || 0}`;
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "bet") target.dataset.touched = "yes";
});
