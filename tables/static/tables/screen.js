// Gives a TV or a projector the whole screen, where the browser allows it.
const fill = document.getElementById("fill");
fill.hidden = !document.fullscreenEnabled;
fill.addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
