// For a page that answers a POST. Once its own form is sent, Back fetches its address afresh,
// where the browser would show an error and offer to post the first form again.

addEventListener("submit", () => history.replaceState(null, "", location.href));
