Description: A private DNS name for another stack's endpoint, and a cache subnet group beside it

Parameters:
  EndpointStack:
    Type: String
    Default: endpoint
  HostedZone:
    Type: AWS::Route53::HostedZone::Id
    Default: Z0123456789ABCDEFGHIJ

Resources:
  ApiName:
    Type: AWS::Route53::RecordSet
    Properties:
      HostedZoneId: !Ref HostedZone
      Name: api.internal.example.com
      Type: A
      AliasTarget:
        HostedZoneId: !Select
          - 0
          - !Split
            - ":"
            - !Select [0, !Split [",", {Fn::ImportValue: !Sub "${EndpointStack}-dns-entries"}]]
        DNSName: !Select
          - 1
          - !Split
            - ":"
            - !Select [0, !Split [",", {Fn::ImportValue: !Sub "${EndpointStack}-dns-entries"}]]

  CacheSubnets:
    Type: AWS::ElastiCache::SubnetGroup
    Properties:
      Description: The subnets of the endpoint
      SubnetIds: !Split [",", {Fn::ImportValue: !Sub "${EndpointStack}-subnets"}]
