#!/bin/sh
# As in MCPMark, the server does not work in the root, so a relative path fails.
cd / && exec mcp-server-filesystem {{root}}
