#!/bin/sh
# Started as MCPMark starts it.
cd / && DATABASE_URI='{{url}}' exec /opt/postgres-mcp/bin/postgres-mcp --access-mode=unrestricted
