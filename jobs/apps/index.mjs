// Each application has `install()`, and `start(services, installed)`, which resolves with its
// origin and the functions that seed it and report its state.
import * as gitea from "./gitea.mjs";
import * as jupyterlab from "./jupyterlab.mjs";
import * as labelStudio from "./label-studio.mjs";
import * as roundcube from "./roundcube.mjs";
import * as wordpress from "./wordpress.mjs";

export const APPS = { roundcube, gitea, jupyterlab, wordpress, labelstudio: labelStudio };
