"""An openai-agents program that uses the gateway. Takes the gateway's command and a prompt."""

import asyncio
import sys

from agents import Agent, Runner
from agents.mcp import MCPServerStdio


async def main(command: str, prompt: str) -> None:
    async with MCPServerStdio(
        {
            "command": command,
            "args": ["stdio", "--client", "agents", "--format", "text"],
        },
        # The default of 5 s ends a call that waits for the user's approval.
        client_session_timeout_seconds=60,
    ) as chrome:
        agent = Agent(
            name="Assistant",
            mcp_servers=[chrome],
            mcp_config={"convert_schemas_to_strict": True},
        )
        result = await Runner.run(agent, prompt, max_turns=50)
        print(result.final_output)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.argv[2]))
