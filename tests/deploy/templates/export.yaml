Transform: ListExtensions
Resources:
  Vpc:
    Type: AWS::EC2::VPC
    Properties: {CidrBlock: 10.0.0.0/16}
  Subnets:
    Map: {zone: [a, b, c]}
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: !Ref Vpc
      AvailabilityZone: !Sub ${AWS::Region}${zone}
      CidrBlock: !Sub 10.0.${zone::Index}.0/24
Outputs:
  Subnets:
    Value: !Ref Subnets.*
    Export: {Name: subnets}
