Description: An interface endpoint for API Gateway, with its DNS entries and subnets exported

Parameters:
  Vpc:
    Type: AWS::EC2::VPC::Id
    Default: vpc-0a1b2c3d
  Subnets:
    Type: List<AWS::EC2::Subnet::Id>
    Default: subnet-0a1b2c3d,subnet-4e5f6a7b
  SecurityGroups:
    Type: List<AWS::EC2::SecurityGroup::Id>
    Default: sg-0a1b2c3d

Resources:
  Endpoint:
    Type: AWS::EC2::VPCEndpoint
    Properties:
      VpcEndpointType: Interface
      ServiceName: !Sub com.amazonaws.${AWS::Region}.execute-api
      VpcId: !Ref Vpc
      SubnetIds: !Ref Subnets
      SecurityGroupIds: !Ref SecurityGroups

Outputs:
  DnsEntries:
    Description: Each entry is a hosted zone's ID, a colon and a DNS name
    Value: !Join [",", !GetAtt Endpoint.DnsEntries]
    Export:
      Name: !Sub ${AWS::StackName}-dns-entries
  Subnets:
    Value: !Join [",", !Ref Subnets]
    Export:
      Name: !Sub ${AWS::StackName}-subnets
