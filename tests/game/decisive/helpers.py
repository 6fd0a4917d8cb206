def faces(result):
    return result["factor"], result["fudge"], result["total"], result["success"]
