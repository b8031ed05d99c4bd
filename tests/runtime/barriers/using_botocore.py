import os

import botocore.config
import botocore.session

from scenario import URL, digest, refused, shown

for variable in [name for name in os.environ if name.startswith("AWS_")]:
    del os.environ[variable]
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
os.environ["AWS_CONFIG_FILE"] = os.environ["AWS_SHARED_CREDENTIALS_FILE"] = os.devnull

s3 = botocore.session.get_session().create_client(
    "s3",
    region_name="us-east-1",
    endpoint_url=URL,
    aws_access_key_id="dummy",
    aws_secret_access_key="dummy",
    config=botocore.config.Config(proxies={}, s3={"addressing_style": "path"}),
)


def body_of(key):
    return s3.get_object(Bucket="bucket", Key=key)["Body"]


@refused(call=lambda client: body_of("repr").read())
@shown(address=lambda client: client.meta.endpoint_url)
def with_a_client(look):
    look(s3)
    return body_of("second").read()


@refused(read=lambda body: body.read(10), line=lambda body: next(body.iter_lines()))
def with_a_body(look):
    body = body_of("long")
    look(body)
    return digest(body.read()), body_of("second").read()
