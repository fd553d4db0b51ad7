# A database team with tools and runbooks of its own. See docs/reference/tools.md.
mcp_servers:
  - name: mysql
    url: ${MYSQL_MCP_URL}
    token: ${MYSQL_MCP_TOKEN}
    # The server may have more, such as kill_query. No other is offered or called.
    read_only_tools: [slow_queries, replication_status]

runbooks:
  - { path: runbooks, space: dba-runbooks }

# For every team that makes no choice of its own.
tools: [kubernetes, helm, prometheus, history, duty]
knowledge_spaces: []

teams:
  - name: dba
    namespaces: [databases]
    tools: [mysql, kubernetes, prometheus, history, runbooks]
    knowledge_spaces: [dba-runbooks]
  - name: dba-orders
    parent: dba
    namespaces: [orders-db]
  - name: shop
    namespaces: [shop]
