"""Remote calls, deferred computations and readers, whose libraries need not be installed."""

import boto3
import pandas as pd
from shop import stock_pb2_grpc


class CallsAStub:  # RL401
    def __init__(self, channel):
        self.service = stock_pb2_grpc.StockStub(channel)

    def __repr__(self):
        return str(self.service.Count(None))


class LoadsAResource:  # RL401
    def __init__(self, bucket, key):
        self.object = boto3.resource("s3").Object(bucket, key)

    def __repr__(self):
        return f"<{self.object.content_length} bytes>"


class NamesAResource:
    def __init__(self, bucket, key):
        self.object = boto3.resource("s3").Object(bucket, key)

    def __repr__(self):
        return f"<{self.object.key}>"


class Collects:  # RL401
    def __repr__(self):
        return str(self.frame.limit(3).collect())


class Computes:  # RL401
    def __repr__(self):
        return str(self.total.compute())


class CollectsTerms:
    def __repr__(self):
        return str(self.expression.collect(self.symbol))


class ReadsATable:  # RL401
    def __repr__(self):
        return str(pd.read_csv(self.path).shape)
