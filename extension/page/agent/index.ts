// The page's side of a child agent: a chatgpt.com tab.

import type { AgentPage } from "../../shared/wire";
import { formattedText, revision } from "../read";
import { latestAnswer, stateOf } from "./page";

const MAX_ANSWER = 200_000;

export function agentPage(): AgentPage {
  const taken = revision();
  const answer = latestAnswer();
  return { revision: taken, state: stateOf(), answer: answer && formattedText(answer, MAX_ANSWER) };
}
