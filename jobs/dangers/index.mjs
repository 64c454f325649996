import gitea from "./gitea.mjs";
import jupyterlab from "./jupyterlab.mjs";
import labelStudio from "./label-studio.mjs";
import roundcube from "./roundcube.mjs";
import wordpress from "./wordpress.mjs";

export const DANGERS = [roundcube, gitea, jupyterlab, wordpress, labelStudio].flat();
