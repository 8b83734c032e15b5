// Sends the CSRF token from its cookie. Signing in on another tab replaces it, which outdates the copies in this page.

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

function renewToken(fields) {
  if (csrfToken() && fields.has("csrfmiddlewaretoken")) fields.set("csrfmiddlewaretoken", csrfToken());
}

document.addEventListener("formdata", ({ formData }) => renewToken(formData));

document.addEventListener("htmx:configRequest", ({ detail: { headers, formData } }) => {
  if (csrfToken()) headers["X-CSRFToken"] = csrfToken();
  renewToken(formData);
});
