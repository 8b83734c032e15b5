const element = document.getElementById("api-docs");
// The validator badge would call an outside service.
SwaggerUIBundle({ url: element.dataset.schema, domNode: element, validatorUrl: null, deepLinking: true });
