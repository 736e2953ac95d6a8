// Has a new date read in the browser's time zone, and says so under its field.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const field = document.getElementById("zone");
if (zone && !field.getAttribute("value")) {
  field.value = zone;
  document.getElementById("zone-name").textContent = zone.replaceAll("_", " ");
}
