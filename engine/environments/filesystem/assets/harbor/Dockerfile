# Written by Taskwright. One container holds the files, their MCP server and the agent.
FROM node:22-trixie-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 \
    && rm -rf /var/lib/apt/lists/*
RUN npm install --global {{package}}@{{version}}

# Harbor fills /tests once the agent has ended, and the agent cannot put anything there first.
RUN useradd --create-home --shell /bin/bash solver && install -d -m 700 /tests

COPY start.sh ready.sh server.sh state.tar /opt/taskwright/
RUN chmod -R a+rX /opt/taskwright && install -d -o solver -g solver {{root}}

# Some agents offer their working folder as an MCP root, which replaces the one that the server was given.
WORKDIR {{root}}
