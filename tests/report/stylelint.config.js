// Rules are grouped by the part of the page that they style, not by specificity.
export default { extends: "stylelint-config-recommended", rules: { "no-descending-specificity": null } };
