// The page's side of a child agent: a chatgpt.com tab.

import type { AgentPage } from "../../shared/wire";
import { revision } from "../dom/revision";
import { formattedText } from "../visibility/text/excerpt";
import { agentState, latestAnswer } from "./page";

const MAX_ANSWER = 200_000;

export function agentPage(): AgentPage {
  const taken = revision();
  const answer = latestAnswer();
  return {
    revision: taken,
    state: agentState(),
    answer: answer && formattedText(answer, MAX_ANSWER),
  };
}
