# The second of a pair of stacks: it uses the lists that endpoint-export.yaml exports.
Transform: ListExtensions
Description: A private DNS name for another stack's endpoint, and a cache subnet group beside it

Parameters:
  EndpointStack:
    Type: String
    Default: endpoint
  HostedZone:
    Type: AWS::Route53::HostedZone::Id
    Default: Z0123456789ABCDEFGHIJ

Locals:
  # Fn::Select needs a list, so the import is split. The first entry is the regional one.
  Entry: !Select
    - 0
    - Fn::ImportValue: !Sub ${EndpointStack}-dns-entries

Resources:
  ApiName:
    Type: AWS::Route53::RecordSet
    Properties:
      HostedZoneId: !Ref HostedZone
      Name: api.internal.example.com
      Type: A
      AliasTarget:
        HostedZoneId: !Select [0, !Split [":", !Ref Entry]]
        DNSName: !Select [1, !Split [":", !Ref Entry]]

  CacheSubnets:
    Type: AWS::ElastiCache::SubnetGroup
    Properties:
      Description: The subnets of the endpoint
      SubnetIds:
        Fn::ImportList: !Sub ${EndpointStack}-subnets
