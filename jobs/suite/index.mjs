// In this order, few applications have to start twice.
import across from "./across.mjs";
import gitea from "./gitea.mjs";
import jupyterlab from "./jupyterlab.mjs";
import labelStudio from "./label-studio.mjs";
import roundcube from "./roundcube.mjs";
import secrets from "./secrets.mjs";
import wordpress from "./wordpress.mjs";

export const JOBS = [roundcube, across, gitea, jupyterlab, wordpress, labelStudio, secrets].flat();
