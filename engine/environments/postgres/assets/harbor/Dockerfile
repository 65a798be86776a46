# Written by Taskwright. One container holds PostgreSQL, its MCP server and the agent.
FROM postgres:{{major}}-trixie

RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates {{packages}} \
    && rm -rf /var/lib/apt/lists/*
COPY requirements.txt /opt/taskwright/
RUN python3 -m venv /opt/postgres-mcp \
    && /opt/postgres-mcp/bin/pip install --no-cache-dir --requirement /opt/taskwright/requirements.txt \
    && /opt/postgres-mcp/bin/pip install --no-cache-dir --no-deps {{package}}=={{version}}

# Harbor fills /tests once the agent has ended, and the agent cannot put anything there first.
RUN useradd --create-home --shell /bin/bash solver && install -d -m 700 /tests

COPY load.sh start.sh ready.sh server.sh postgresql.conf pg_hba.conf state.sql /opt/taskwright/
RUN chmod -R a+rX /opt/taskwright \
    && install -d -o postgres -g postgres {{home}} \
    && runuser -u postgres -- sh /opt/taskwright/load.sh

# Providers differ in whether they run an entry point, so start.sh starts the server.
ENTRYPOINT []
CMD ["sleep", "infinity"]
WORKDIR /home/solver
