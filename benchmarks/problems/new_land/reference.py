h, w, q = map(int, input().split())
parent = {}


def find(p):
    while parent[p] != p:
        parent[p] = parent[parent[p]]
        p = parent[p]
    return p


islands = 0
for _ in range(q):
    kind, r, c, *rest = map(int, input().split())
    p = (r, c)
    if kind == 1:
        if p not in parent:
            parent[p] = p
            islands += 1
            for n in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if n in parent and find(n) != find(p):
                    parent[find(n)] = find(p)
                    islands -= 1
        print(islands)
    else:
        n = tuple(rest)
        print("Yes" if p in parent and n in parent and find(p) == find(n) else "No")
